# Written by `cargo xtask kernels`.
addiu $29, $29, -8
sw $17, 4($29)
sw $16, 0($29)
lw $8, 52($5)
lw $13, 12($6)
lw $9, 8($4)
lw $2, 48($5)
lui $3, 65534
lui $10, 1
ori $14, $10, 40960
lui $12, 65535
mult $9, $8
lw $24, 136($6)
lw $25, 28($5)
lui $10, 16384
ori $15, $3, 24576
mflo $8
srl $9, $8, 16
srl $11, $8, 18
lw $3, 0($4)
addu $4, $25, $24
addu $15, $4, $15
addu $4, $13, $10
sra $13, $15, 31
and $15, $15, $13
lw $13, 20($6)
addu $24, $15, $14
ori $12, $12, 12288
mult $2, $4
lui $14, %hi({Power})
addu $4, $3, $7
addu $7, $13, $10
lw $13, 36($5)
lui $15, %hi({Sine})
subu $9, $11, $9
addu $25, $24, $12
srl $5, $8, 17
sra $11, $25, 2
lw $12, 16($6)
addiu $6, $14, %lo({Power})
srl $1, $8, 16
ori $24, $0, 13
andi $8, $11, 1022
addu $6, $6, $8
lw $11, 16($4)
lui $14, 7
mfhi $8
sra $16, $25, 12
addu $10, $12, $10
mult $2, $10
lw $12, 8($4)
lh $25, 0($6)
mfhi $6
subu $24, $24, $16
addiu $10, $1, 8
mult $2, $7
addiu $7, $9, 8
lw $9, 12($4)
addiu $24, $24, -31
xor $16, $25, $13
sra $13, $24, 31
and $13, $24, $13
addiu $1, $13, 31
lw $13, 0($4)
ori $14, $14, 65528
addiu $17, $15, %lo({Sine})
subu $25, $10, $8
subu $24, $7, $6
addiu $6, $5, 8
mfhi $5
subu $15, $6, $5
782:
nop
mult $2, $12
and $5, $13, $14
move $10, $4
addu $4, $3, $5
lw $13, 0($4)
mfhi $5
addu $5, $5, $25
sra $5, $5, 3
mult $2, $9
andi $5, $5, 2046
addu $6, $17, $5
lh $5, 512($6)
lh $6, 0($6)
mfhi $7
addu $7, $7, $24
sra $7, $7, 3
andi $7, $7, 2046
addu $7, $17, $7
mult $2, $11
lh $11, 0($7)
lh $9, 512($7)
mfhi $7
addu $7, $7, $15
sra $7, $7, 3
andi $7, $7, 2046
addu $8, $17, $7
lh $7, 512($8)
lh $8, 0($8)
lw $12, 8($4)
addu $7, $11, $7
mtc2 $7, $9
addu $5, $8, $5
addu $6, $6, $9
mtc2 $5, $10
lw $9, 20($10)
mtc2 $6, $11
mtc2 $16, $8
nop
nop
.word 0x4B90003D
lw $7, 28($10)
mfc2 $5, $25
lw $8, 24($10)
mfc2 $6, $26
lw $11, 16($4)
srav $5, $5, $1
addu $5, $9, $5
srav $6, $6, $1
addu $6, $8, $6
mfc2 $8, $27
lw $9, 12($4)
sw $5, 20($10)
sw $6, 24($10)
srav $5, $8, $1
addu $5, $7, $5
bne $4, $3, 782b
sw $5, 28($10)
802:
move $2, $0
lw $17, 4($29)
lw $16, 0($29)
jr $31
addiu $29, $29, 8
