# Written by `cargo xtask kernels`.
lw $3, 8($4)
lw $2, 0($4)
lui $5, 40503
move $8, $7
ori $1, $5, 31161
mult $3, $1
lw $24, 4($4)
lw $15, 12($4)
mflo $25
182:
lw $5, 88($6)
lw $3, 24($4)
addiu $7, $15, 255
addu $14, $2, $8
sra $5, $5, 2
srl $11, $7, 8
mult $11, $5
lw $12, 20($14)
lw $7, 108($6)
andi $3, $3, 512
addiu $24, $24, -1
mflo $5
lw $13, 16($14)
addu $7, $12, $7
sra $10, $5, 6
sra $5, $10, 1
subu $9, $7, $5
bne $3, $0, 582f
move $8, $13
592:
lw $5, 8($14)
subu $3, $0, $11
sra $7, $9, 8
sra $8, $8, 8
andi $3, $3, 255
mult $11, $8
addu $25, $25, $1
lw $8, 12($14)
subu $10, $12, $10
mflo $9
sw $13, 16($14)
subu $5, $5, $9
ori $5, $5, 255
mult $11, $7
lw $7, 16($4)
xor $3, $5, $3
lui $5, 7
sw $3, 8($14)
mflo $3
subu $3, $8, $3
lw $8, 0($14)
ori $5, $5, 65528
sw $3, 12($14)
sw $10, 20($14)
addu $15, $15, $7
bne $24, $0, 182b
and $8, $8, $5
202:
subu $2, $14, $2
jr $31
addiu $29, $29, 0
582:
lw $3, 100($6)
nop
sll $5, $3, 16
mult $13, $5
lw $7, 84($6)
mfhi $3
nop
nop
mult $12, $5
mfhi $5
subu $3, $7, $3
sra $3, $3, 2
mult $11, $3
lw $3, 104($6)
mflo $7
subu $5, $0, $5
sra $5, $5, 2
mult $11, $5
sra $5, $7, 6
addu $3, $8, $3
subu $13, $13, $5
sra $5, $5, 1
subu $8, $3, $5
mflo $3
sra $3, $3, 6
subu $12, $12, $3
sra $3, $3, 1
b 592b
subu $9, $9, $3
