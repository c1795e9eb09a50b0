# Written by `cargo xtask kernels`.
addiu $29, $29, -16
sw $18, 8($29)
sw $17, 4($29)
sw $16, 0($29)
lw $8, 52($5)
lw $10, 12($6)
lw $9, 8($4)
lw $2, 48($5)
lui $3, 65534
lui $11, 1
ori $14, $11, 40960
lui $13, 65535
mult $9, $8
lw $24, 136($6)
lw $25, 28($5)
lui $9, 16384
ori $15, $3, 24576
mflo $8
srl $11, $8, 16
srl $12, $8, 18
lw $3, 0($4)
addu $4, $25, $24
addu $15, $4, $15
addu $4, $10, $9
sra $10, $15, 31
and $15, $15, $10
lw $10, 20($6)
addu $24, $15, $14
ori $13, $13, 12288
mult $2, $4
lui $15, %hi({Power})
addu $4, $3, $7
addu $7, $10, $9
lw $14, 36($5)
lui $10, %hi({Sine})
subu $12, $12, $11
addu $25, $24, $13
srl $5, $8, 17
sra $11, $25, 2
lw $13, 16($6)
addiu $6, $15, %lo({Power})
srl $1, $8, 16
ori $24, $0, 13
andi $8, $11, 1022
addu $6, $6, $8
lw $11, 16($4)
lui $15, 7
mfhi $8
sra $16, $25, 12
addu $9, $13, $9
mult $2, $9
lw $13, 8($4)
lh $25, 0($6)
mfhi $6
subu $24, $24, $16
addiu $9, $1, 8
mult $2, $7
addiu $7, $12, 8
lw $12, 12($4)
addiu $24, $24, -31
xor $17, $25, $14
sra $14, $24, 31
and $14, $24, $14
addiu $16, $14, 31
lw $14, 0($4)
ori $15, $15, 65528
addiu $18, $10, %lo({Sine})
subu $1, $9, $8
subu $25, $7, $6
addiu $6, $5, 8
mfhi $5
subu $24, $6, $5
782:
nop
mult $2, $13
move $10, $4
and $4, $14, $15
addu $4, $3, $4
lw $13, 8($4)
mfhi $5
addu $5, $5, $1
sra $5, $5, 3
andi $5, $5, 2046
addu $5, $18, $5
mult $2, $12
lh $6, 0($5)
lh $5, 512($5)
mfhi $7
addu $7, $7, $25
sra $7, $7, 3
andi $7, $7, 2046
addu $7, $18, $7
mult $2, $11
lh $11, 512($7)
lh $12, 0($7)
mfhi $7
addu $7, $7, $24
sra $7, $7, 3
andi $7, $7, 2046
addu $8, $18, $7
lh $7, 512($8)
lh $9, 0($8)
lw $8, 28($10)
addu $6, $6, $11
addu $5, $9, $5
addu $7, $12, $7
mtc2 $7, $9
mtc2 $5, $10
lw $5, 20($10)
mtc2 $6, $11
mtc2 $17, $8
nop
nop
.word 0x4B90003D
lw $11, 16($4)
mfc2 $6, $25
lw $12, 12($4)
srav $6, $6, $16
addu $5, $5, $6
mfc2 $7, $26
lw $14, 0($4)
mfc2 $6, $27
lw $9, 24($10)
srav $6, $6, $16
addu $6, $8, $6
sw $6, 28($10)
sw $5, 20($10)
srav $5, $7, $16
addu $5, $9, $5
bne $4, $3, 782b
sw $5, 24($10)
802:
move $2, $0
lw $18, 8($29)
lw $17, 4($29)
lw $16, 0($29)
jr $31
addiu $29, $29, 16
